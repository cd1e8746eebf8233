import{f as o}from"./chunk-W2OYFQ7R.js";import"./chunk-3ZXHT6SK.js";import"./chunk-FHFKL3TP.js";import"./chunk-CRT6H2UQ.js";import"./chunk-LK3JWA44.js";export{o as LevelPicker};
