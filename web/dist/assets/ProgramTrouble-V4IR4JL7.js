import{a as o}from"./chunk-R26R5EMI.js";import"./chunk-YOT4BQI3.js";export{o as ProgramTrouble};
