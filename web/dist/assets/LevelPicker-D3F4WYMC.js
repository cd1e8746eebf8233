import{f as o}from"./chunk-ULODCQR6.js";import"./chunk-Q5ZSWYLN.js";import"./chunk-MFUXA53Z.js";import"./chunk-5QXP7H4T.js";import"./chunk-4D4FJYKK.js";export{o as LevelPicker};
