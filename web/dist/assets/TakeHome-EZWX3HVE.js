import{a as o}from"./chunk-O7FUF2TL.js";import"./chunk-LKKNIDJ3.js";import"./chunk-AKZ75AQI.js";export{o as TakeHomeDialog};
