import{a as o}from"./chunk-QIW74NTH.js";import"./chunk-RJW7CDA7.js";export{o as ProgramTrouble};
