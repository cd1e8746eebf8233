import{a as o}from"./chunk-ERZXX64C.js";import"./chunk-VJXQAMQL.js";export{o as ProgramTrouble};
