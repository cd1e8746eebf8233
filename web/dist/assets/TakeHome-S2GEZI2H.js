import{a as o}from"./chunk-4LMARBUK.js";import"./chunk-RLT5JCM5.js";import"./chunk-5RNTYBGP.js";export{o as TakeHomeDialog};
