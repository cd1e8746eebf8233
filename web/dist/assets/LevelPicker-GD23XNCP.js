import{f as o}from"./chunk-PBHFW5RV.js";import"./chunk-J752KW3U.js";import"./chunk-Z3BXUX2V.js";import"./chunk-6XQKFB5Q.js";import"./chunk-VJXQAMQL.js";export{o as LevelPicker};
