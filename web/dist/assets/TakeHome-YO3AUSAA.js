import{a as o}from"./chunk-BVXYWQOV.js";import"./chunk-U6OZZTOF.js";import"./chunk-E3XBRE4O.js";export{o as TakeHomeDialog};
