import{a as o}from"./chunk-WVXP6VTH.js";import"./chunk-WUQUSEPF.js";import"./chunk-ANO3ZP7G.js";export{o as TakeHomeDialog};
