import{a as o}from"./chunk-42N7GEGE.js";import"./chunk-VOOVBRUM.js";import"./chunk-P4A2WVJI.js";export{o as TakeHomeDialog};
