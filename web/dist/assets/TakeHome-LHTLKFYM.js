import{a as o}from"./chunk-2DOPANXZ.js";import"./chunk-VP272TD5.js";import"./chunk-LK3JWA44.js";export{o as TakeHomeDialog};
