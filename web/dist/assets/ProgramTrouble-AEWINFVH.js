import{a as o}from"./chunk-5LCS73XH.js";import"./chunk-AEPZPC7J.js";export{o as ProgramTrouble};
