import{f as o}from"./chunk-FBHZTAF5.js";import"./chunk-TEIA6OBO.js";import"./chunk-X6ZYKMWP.js";import"./chunk-BZ7Z65CS.js";import"./chunk-INMGKJSI.js";export{o as LevelPicker};
