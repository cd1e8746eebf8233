import{f as o}from"./chunk-GQORF4PZ.js";import"./chunk-7ZGCQY7E.js";import"./chunk-UAAT5ZZZ.js";import"./chunk-P2OXVPIW.js";import"./chunk-M6FJCQA4.js";export{o as LevelPicker};
