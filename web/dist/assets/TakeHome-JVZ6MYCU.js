import{a as o}from"./chunk-54E72FZL.js";import"./chunk-WZISJN42.js";import"./chunk-AEPZPC7J.js";export{o as TakeHomeDialog};
