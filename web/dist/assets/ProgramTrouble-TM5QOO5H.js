import{a as o}from"./chunk-DQFPNCI5.js";import"./chunk-4D4FJYKK.js";export{o as ProgramTrouble};
