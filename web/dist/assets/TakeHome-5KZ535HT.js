import{a as o}from"./chunk-2U2LRWGU.js";import"./chunk-MLKTCVC5.js";import"./chunk-WWCPMKNC.js";export{o as TakeHomeDialog};
