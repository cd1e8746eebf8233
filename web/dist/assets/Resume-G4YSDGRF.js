import{a as o}from"./chunk-R5AYGTBI.js";import"./chunk-4ZKRDD36.js";import"./chunk-AKZ75AQI.js";export{o as Resume};
