import{a as o}from"./chunk-26MOOAK5.js";import"./chunk-C3T72VKW.js";import"./chunk-B4XK65VV.js";export{o as Resume};
