import{a as o}from"./chunk-3MTDQPBQ.js";import"./chunk-MZGP2PVR.js";import"./chunk-UIZAMOUB.js";export{o as Resume};
