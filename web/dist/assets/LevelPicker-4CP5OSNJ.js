import{f as o}from"./chunk-P6RKZSI7.js";import"./chunk-MM225DKW.js";import"./chunk-G3Z76L62.js";import"./chunk-FIV5LIOH.js";import"./chunk-6DCP3SD6.js";export{o as LevelPicker};
