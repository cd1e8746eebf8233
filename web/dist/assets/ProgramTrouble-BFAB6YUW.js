import{a as o}from"./chunk-6V4WEI5Q.js";import"./chunk-AC5JUXRK.js";export{o as ProgramTrouble};
