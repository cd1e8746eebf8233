import{a as o}from"./chunk-QNEXVKCV.js";import"./chunk-B4XK65VV.js";export{o as ProgramTrouble};
