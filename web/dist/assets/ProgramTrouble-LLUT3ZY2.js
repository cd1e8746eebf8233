import{a as o}from"./chunk-ANZEJ4XW.js";import"./chunk-LK3JWA44.js";export{o as ProgramTrouble};
