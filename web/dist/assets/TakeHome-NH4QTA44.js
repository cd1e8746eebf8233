import{a as o}from"./chunk-E64ZK6IE.js";import"./chunk-IKUQCMHG.js";import"./chunk-UIZAMOUB.js";export{o as TakeHomeDialog};
