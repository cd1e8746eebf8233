import{a as o}from"./chunk-T4D7QERV.js";import"./chunk-2GTNWY6U.js";import"./chunk-AC5JUXRK.js";export{o as TakeHomeDialog};
