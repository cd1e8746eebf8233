import{f as o}from"./chunk-2RXT4CPP.js";import"./chunk-4KNF4QTI.js";import"./chunk-UC6BSSHW.js";import"./chunk-OXPCDVJR.js";import"./chunk-RJW7CDA7.js";export{o as LevelPicker};
