import{f as o}from"./chunk-5GQVQ7FA.js";import"./chunk-XKDAJIJK.js";import"./chunk-6TMZGHEQ.js";import"./chunk-YLCPHCG4.js";import"./chunk-MTZK7JI7.js";export{o as LevelPicker};
