import{f as o}from"./chunk-2DOENG3E.js";import"./chunk-DORCDVOT.js";import"./chunk-CWROEJR7.js";import"./chunk-5IR5J3FB.js";import"./chunk-ASLABVWN.js";export{o as LevelPicker};
