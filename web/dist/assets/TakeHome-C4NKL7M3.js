import{a as o}from"./chunk-LMM3ADX7.js";import"./chunk-YJIHXK65.js";import"./chunk-VJXQAMQL.js";export{o as TakeHomeDialog};
