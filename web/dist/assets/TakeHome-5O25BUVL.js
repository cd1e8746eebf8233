import{a as o}from"./chunk-GVYXZ5GA.js";import"./chunk-PT7R6EAM.js";import"./chunk-EGYQQZG4.js";export{o as TakeHomeDialog};
