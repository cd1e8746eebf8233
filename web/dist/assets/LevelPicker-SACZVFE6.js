import{f as o}from"./chunk-UWOI2OKU.js";import"./chunk-VBNNBSQC.js";import"./chunk-SW3QBMV7.js";import"./chunk-4ZKRDD36.js";import"./chunk-AKZ75AQI.js";export{o as LevelPicker};
