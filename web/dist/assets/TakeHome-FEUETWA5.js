import{a as o}from"./chunk-DXUU4AKK.js";import"./chunk-KBCKHPXJ.js";import"./chunk-M6FJCQA4.js";export{o as TakeHomeDialog};
