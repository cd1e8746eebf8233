import{a as o}from"./chunk-4DCRBSPE.js";import"./chunk-DJTWF34B.js";import"./chunk-INMGKJSI.js";export{o as TakeHomeDialog};
