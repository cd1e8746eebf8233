import{a as o}from"./chunk-UTZ6ZDZO.js";import"./chunk-6DCP3SD6.js";export{o as ProgramTrouble};
