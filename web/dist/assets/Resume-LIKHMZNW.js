import{a as o}from"./chunk-LKLLWO3V.js";import"./chunk-23V4VZ7B.js";import"./chunk-V3DXYALS.js";export{o as Resume};
