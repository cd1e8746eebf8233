import{a as o}from"./chunk-QRJHW6UJ.js";import"./chunk-GLC6BNTG.js";import"./chunk-5RGEHHQV.js";export{o as Resume};
