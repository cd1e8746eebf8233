import{a as o}from"./chunk-7GRNT5O3.js";import"./chunk-M6FJCQA4.js";export{o as ProgramTrouble};
