import{a as o}from"./chunk-KEMS3IXY.js";import"./chunk-DBLR24FX.js";import"./chunk-P4A2WVJI.js";export{o as Resume};
