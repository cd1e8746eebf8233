import{f as o}from"./chunk-VSLYZW7A.js";import"./chunk-HM3N6F7M.js";import"./chunk-43D4X2MU.js";import"./chunk-QI45MZ7O.js";import"./chunk-AEPZPC7J.js";export{o as LevelPicker};
