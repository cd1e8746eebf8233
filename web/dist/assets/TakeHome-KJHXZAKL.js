import{a as o}from"./chunk-F4RE72ZG.js";import"./chunk-D3ZVEHWD.js";import"./chunk-BD35YRH4.js";export{o as TakeHomeDialog};
