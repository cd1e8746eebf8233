import{f as o}from"./chunk-DPHVUI7D.js";import"./chunk-UDNLRWSU.js";import"./chunk-C27FXSRL.js";import"./chunk-SZKG6Z6Q.js";import"./chunk-G5QWSPMT.js";export{o as LevelPicker};
