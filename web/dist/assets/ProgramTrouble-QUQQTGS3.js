import{a as o}from"./chunk-R6HAIRL3.js";import"./chunk-5RNTYBGP.js";export{o as ProgramTrouble};
