import{f as o}from"./chunk-TI6AJTRD.js";import"./chunk-S6A5B7FY.js";import"./chunk-UUMRB4QA.js";import"./chunk-5OB2I4O6.js";import"./chunk-AC5JUXRK.js";export{o as LevelPicker};
