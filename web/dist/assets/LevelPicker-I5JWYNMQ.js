import{o}from"./chunk-GIZS5B5E.js";import"./chunk-X3UAG6NZ.js";import"./chunk-636YEFJG.js";import"./chunk-GLC6BNTG.js";import"./chunk-5RGEHHQV.js";export{o as LevelPicker};
