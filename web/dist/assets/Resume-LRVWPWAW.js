import{a as o}from"./chunk-2VIVLOP6.js";import"./chunk-FIV5LIOH.js";import"./chunk-6DCP3SD6.js";export{o as Resume};
