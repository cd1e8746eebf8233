import{a as o}from"./chunk-5KBVWYSG.js";import"./chunk-JSXMD5P3.js";import"./chunk-HA27NLMJ.js";export{o as TakeHomeDialog};
