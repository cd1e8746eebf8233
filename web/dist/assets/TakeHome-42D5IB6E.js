import{a as o}from"./chunk-FOONLBG5.js";import"./chunk-C2PWKQAJ.js";import"./chunk-5RGEHHQV.js";export{o as TakeHomeDialog};
