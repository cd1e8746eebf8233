import{a as o}from"./chunk-K6TLQTC4.js";import"./chunk-ASLABVWN.js";export{o as ProgramTrouble};
