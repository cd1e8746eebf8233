import{a as o}from"./chunk-VYTMMC24.js";import"./chunk-G5QWSPMT.js";export{o as ProgramTrouble};
