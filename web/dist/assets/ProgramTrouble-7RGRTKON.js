import{a as o}from"./chunk-3CRAQCHX.js";import"./chunk-6HZNCCJX.js";export{o as ProgramTrouble};
