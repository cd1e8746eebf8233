import{a as o}from"./chunk-Y2F6ZVOJ.js";import"./chunk-BZ7Z65CS.js";import"./chunk-INMGKJSI.js";export{o as Resume};
