import{a as o}from"./chunk-N7MYCI2X.js";import"./chunk-TNONWIPK.js";import"./chunk-4PBFOZMD.js";export{o as TakeHomeDialog};
