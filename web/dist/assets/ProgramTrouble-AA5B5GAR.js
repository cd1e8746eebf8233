import{a as o}from"./chunk-FPFJDMTC.js";import"./chunk-EGYQQZG4.js";export{o as ProgramTrouble};
