import{a as o}from"./chunk-JLA2EGIS.js";import"./chunk-XCI75IV6.js";import"./chunk-V3DXYALS.js";export{o as TakeHomeDialog};
