import{a as o}from"./chunk-TNB626WS.js";import"./chunk-GK6YMBXS.js";import"./chunk-TVU5CDJM.js";export{o as TakeHomeDialog};
