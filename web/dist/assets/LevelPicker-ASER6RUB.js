import{f as o}from"./chunk-G4R6VD5D.js";import"./chunk-DXS56YUN.js";import"./chunk-6KGAT6UT.js";import"./chunk-E4NHOWR4.js";import"./chunk-6HZNCCJX.js";export{o as LevelPicker};
