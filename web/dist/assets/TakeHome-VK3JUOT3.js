import{a as o}from"./chunk-XBFYR5HL.js";import"./chunk-CNEUM6ZN.js";import"./chunk-ASLABVWN.js";export{o as TakeHomeDialog};
