import{a as o}from"./chunk-ISSJB26V.js";import"./chunk-JSEGJUMH.js";import"./chunk-G5QWSPMT.js";export{o as TakeHomeDialog};
